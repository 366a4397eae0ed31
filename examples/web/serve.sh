#!/usr/bin/env bash
# Builds the page and serves it to this computer alone: serve.sh [PORT]
set -euo pipefail
cd "$(dirname "$0")"
./build.sh
exec python3 -m http.server --bind 127.0.0.1 "${1:-8000}"
