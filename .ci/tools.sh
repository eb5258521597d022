# shellcheck shell=bash
# Installs the tools that .ci/run needs and the machine lacks. All but Debian's packages go into $tools.

tools=${JUDGE_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/judge-ci}
# Kotlin's own script, since the one in its bin folder needs an activated environment.
PATH=$tools/kotlin/libexec/kotlin/bin:$PATH:$tools/actionlint/bin:$tools/go/bin
PATH=$PATH:$tools/dotnet/lib/dotnet:$tools/node/node_modules/.bin:$tools/bin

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

# Where the target is not installed, scripts/platforms builds its standard library from source.
need_target() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/$1 || -d ${RUST_SRC_PATH:-} ]] && return
    local version
    version=$(rustc --version | cut -d' ' -f2)
    from_conda rust-src --no-deps "rust-src=$version"
    export RUST_SRC_PATH=$tools/rust-src/lib/rustlib/src/rust/library
}

need_actionlint() {
    have actionlint || from_conda actionlint actionlint=1.7.12
}

need_go() {
    have go || from_conda go go-nocgo=1.26
}

# All that a test would otherwise skip for.
need_test_tools() {
    from_debian gcc:gcc g++:g++ python3:python3 pypy3:pypy3 javac:default-jdk-headless node:nodejs \
        chromium:chromium parallel:parallel xmllint:libxml2-utils time:time gdb:gdb ruby:ruby
    need_actionlint
    need_go
    have dotnet || from_conda dotnet dotnet-sdk=10
    # TypeScript's compiler is among them.
    have tsc || need_javascript_linters
    kotlinc -version &>/dev/null || from_conda kotlin --no-deps kotlin=2.3
    have pyctd || need_checktestdata
    # These stay off PATH, so that the other tests keep the system's own.
    from_conda jdk25 openjdk=25
    from_conda python315 python=3.15
    export JUDGE_TESTS_NEW_TOOLCHAINS=$tools/jdk25/bin:$tools/python315/bin
}

need_venv() {
    python3 -c 'import ensurepip' 2>/dev/null || from_debian ensurepip:python3-venv
}

# Only its one command goes on PATH, so that the tests keep the system's Python.
need_checktestdata() {
    need_venv
    python3 -m venv --clear "$tools/checktestdata"
    "$tools/checktestdata/bin/pip" install --quiet checktestdata==2026.9.2
    mkdir -p "$tools/bin"
    ln -sf "$tools/checktestdata/bin/pyctd" "$tools/bin/pyctd"
}

need_python_linters() {
    cmp -s .ci/requirements.txt "$tools/python/installed" && return
    need_venv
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
