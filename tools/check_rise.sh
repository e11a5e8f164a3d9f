#!/usr/bin/env bash
# Install the slides extra into an environment of its own, and present a lesson with it.
# It cannot share .venv, because it needs an older jupyterlab-widgets.
#
# It uses the Python and the uv that `python tools/run.py test` puts in .venv.
set -euo pipefail
cd "$(dirname "$0")/.."
bin=${LSQ_VENV:-.venv}/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$bin/uv" venv --quiet --python "$bin/python" "$work"
"$bin/uv" pip install --quiet --compile-bytecode --python "$work" ".[slides]" \
    --group dev --group browser
PATH=$work/bin:$PATH LSQ_REQUIRE_BROWSER=1 pytest --quiet tests/test_rise.py
