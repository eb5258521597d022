#!/bin/bash
# What people write when they have no judge: one case at a time, through cmp.
# Usage: loop.sh SOLUTION CASES
set -uo pipefail

passed=0 total=0
for input in "$2"/*.in; do
    total=$((total + 1))
    if "$1" <"$input" | cmp -s - "${input%.in}.out"; then
        passed=$((passed + 1))
    fi
done
echo "passed $passed of $total"
[ "$passed" -eq "$total" ]
