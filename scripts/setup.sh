# Sourced by the other scripts, with $root set. `set_up [EXTRA...]` makes $root/.venv ready.
set_up() {
    for python in "$root/.venv/bin/python" python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/scripts/environment.py" "$@" </dev/null >&2
            return
        fi
    done
    echo "Python 3.11 or later is needed, and none was found on the PATH." >&2
    return 1
}
