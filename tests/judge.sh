#!/usr/bin/env bash
# Lints the listings, the harnesses and the tracers, and tests judging and tracing in every language.
set -euo pipefail
source "$(dirname "$0")/common.sh"
need python3 python3-venv g++ gdb
command -v javac >/dev/null || need default-jdk-headless
command -v node >/dev/null || need nodejs

/usr/bin/python3 -m venv python
python/bin/pip install --quiet ruff==0.14.0 mypy==1.18.2
python/bin/ruff check --no-cache "$root/assets"
python/bin/mypy --strict "$root"/assets/{harness,listings,trace}/*.py
for listing in "$root"/assets/listings/*.java; do
  javac -Xlint:all,-auxiliaryclass -Werror -d classes "$listing" "$root/assets/harness/"*.java
done
javac -Xlint:all,-auxiliaryclass -Werror -d classes "$root/assets/trace/Tracer.java"
cp "$root/assets/listings/rolling.cpp" solution.cpp
for listing in "$root"/assets/listings/*.cpp; do
  { echo "namespace of_$(basename "$listing" .cpp) {"; cat "$listing"; echo '}'; } >>solution.cpp
done
echo '#define DUNGEONLAB_CALL Solution().calculateMinimumHP(dungeon)' >harness.h
g++ -std=c++20 -Wall -Wextra -Werror -fsyntax-only -I. "$root/assets/harness/harness.cpp"

cd "$root"
cargo test --locked --test judge --test trace -- --ignored
