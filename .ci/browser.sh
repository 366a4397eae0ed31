#!/usr/bin/env bash
# Checks the types of the page's scripts, and tests it in browsers. The page and the command must be built.
set -euo pipefail
cd "$(dirname "$0")/../examples/web"
HUARONG=$PWD/../../target/debug/huarong npm test
