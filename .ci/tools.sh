# shellcheck shell=bash
# Installs the tools that .ci/run needs and the machine lacks. All but Debian's packages go into $tools.

tools=${JUDGE_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/judge-ci}
# Last, so that what the machine has comes first.
PATH=$PATH:$tools/actionlint/bin:$tools/go/bin:$tools/kotlin/bin

have() {
    command -v "$1" >/dev/null
}

# from_debian COMMAND:PACKAGE[,PACKAGE]...
from_debian() {
    local pair missing=() packages sudo=()
    for pair; do
        IFS=, read -ra packages <<<"${pair#*:}"
        type -P "${pair%%:*}" >/dev/null || missing+=("${packages[@]}")
    done
    ((${#missing[@]})) || return 0
    if ! have apt-get; then
        echo "Install these, or their like on your system: ${missing[*]}" >&2
        return 2
    fi
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# from_conda FOLDER PACKAGE...
from_conda() {
    local folder=$tools/$1
    shift
    [[ -f $folder/installed && $(<"$folder/installed") == "$*" ]] && return
    if ! have micromamba; then
        echo "Install micromamba, which is needed to get: $*" >&2
        return 2
    fi
    rm -rf "${folder:?}"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
    echo "$*" >"$folder/installed"
}

# rustup where it can fetch the target, else the source of the standard library for scripts/platforms.
need_target() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/$1 || -d ${RUST_SRC_PATH:-} ]] && return
    rustup target add "$1" 2>/dev/null && return
    local version
    version=$(rustc --version | cut -d' ' -f2)
    from_conda rust-src --no-deps "rust-src=$version"
    export RUST_SRC_PATH=$tools/rust-src/lib/rustlib/src/rust/library
}

need_python_linters() {
    cmp -s .ci/requirements.txt "$tools/python/installed" && return
    python3 -c 'import ensurepip' 2>/dev/null || from_debian ensurepip:python3-venv
    python3 -m venv --clear "$tools/python"
    "$tools/python/bin/pip" install --quiet --requirement .ci/requirements.txt
    cp .ci/requirements.txt "$tools/python/installed"
}

need_javascript_linters() {
    from_debian node:nodejs npm:npm
    mkdir -p "$tools/node"
    # The configuration must lie beside the packages that it imports.
    cp .ci/package.json .ci/eslint.config.mjs "$tools/node"
    cmp -s .ci/package.json "$tools/node/installed" && return
    npm install --prefix "$tools/node" --include=dev --no-audit --no-fund --no-package-lock --loglevel=error
    cp .ci/package.json "$tools/node/installed"
}
