t: int(1, 100)
repeat t {
  distinct(9, 1, 18)    # the first player's cards, in order
}
