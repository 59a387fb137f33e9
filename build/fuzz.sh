#!/bin/sh
# Fuzzes each parser whose test's name matches $1, for the time $2. Go takes one at a time.
failed=0
for file in $(grep -rl '^func Fuzz' backend --include='*_test.go'); do
	for name in $(grep -o '^func Fuzz[A-Za-z]*' "$file" | cut -c6- | grep -E "$1"); do
		echo "$name"
		go test "./$(dirname "$file")" -run '^$' -fuzz "^$name\$" -fuzztime "$2" -fuzzminimizetime 10x || failed=1
	done
done
exit $failed
