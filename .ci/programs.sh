# Sourced by the other scripts here: a scratch folder, and the programs that Debian does not have.

work=${KEEP_IN:-$(mktemp -d)}
mkdir -p "$work"
tidy_up() { [ -n "${KEEP_IN:-}" ] || rm -rf "$work"; }
trap tidy_up EXIT

# The environment that `make test` sets up.
python=${TEST_PYTHON:-$PWD/.venv/bin/python}

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    command -v micromamba >/dev/null || { echo "$0 needs micromamba on the PATH." >&2; exit 1; }
    timeout 600 micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}

uv() {
    if [ ! -e "$work/uv/bin/uv" ]; then
        "$python" -m pip install --quiet --disable-pip-version-check -c .ci/constraints.txt --target "$work/uv" uv
    fi
    UV_PYTHON_DOWNLOADS=never timeout 600 "$work/uv/bin/uv" "$@"
}
