let n = int(2, 10, step=2)
repeat n {
  ints(6, 1, 100)    # the faces of one die
}
