# shellcheck shell=bash disable=SC2154
# `./dev toolchains`, with the functions of ./dev. Each try_NAME installs what it needs, and tests in build/NAME.

here=$root/tests/toolchains

# configure_toolchain NAME --native-file|--cross-file OPTION...: in NAME.ini, `here` and `env` are as in this script.
configure_toolchain() {
    printf "[constants]\nhere = '%s'\nenv = '%s'\n" "$here" "$env" >"$env/folders.ini.new"
    cmp -s "$env/folders.ini"{.new,} || mv "$env/folders.ini"{.new,}
    configure "$1" "$2" "$env/folders.ini" "$2" "$here/$1.ini" "${@:3}" \
        -Doptimization=0 -Dwerror=true -Ddemo=disabled --wrap-mode=nofallback
}

# describe FOLDER NAME FIELD...: writes FOLDER/pkgconfig/NAME.pc, with the version of Debian's package.
describe() {
    mkdir -p "$1/pkgconfig"
    printf '%s\n' "Name: $2" "Description: $2" "Version: $(pkg-config --modversion "$2")" "${@:3}" >"$1/pkgconfig/$2.pc"
}

# use_headers_only FOLDER: Debian's binaries of fmt and spdlog suit only libstdc++ on its own processor.
use_headers_only() {
    local name
    describe "$1" fmt 'Cflags: -DFMT_HEADER_ONLY'
    describe "$1" spdlog 'Cflags: -DFMT_HEADER_ONLY -DSPDLOG_FMT_EXTERNAL'
    for name in nlohmann_json libxxhash catch2; do describe "$1" "$name"; done
}

# link_headers FOLDER: a cross compiler must see these, and nothing else of /usr/include.
link_headers() {
    mkdir -p "$1/include" "$1/lib"
    ln -sf /usr/include/{boost,catch2,fmt,nlohmann,spdlog,xxhash.h,zstd.h,zstd_errors.h} "$1/include"
}

# build_zstd FOLDER CC AR: from Debian's source package. The system's own lists of packages are left as they are.
build_zstd() {
    describe "$1" libzstd "libdir=$1/lib" "Libs: -L$1/lib -lzstd"
    [[ ! -f $1/lib/libzstd.a ]] || return 0
    need xz-utils
    local work=$1/zstd
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
    rm -rf "$work"
    mkdir -p "$work/lists/partial"
    (
        cd "$work"
        # shellcheck disable=SC2016
        apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Identifier: Packages' "Release: $(. /etc/os-release && echo "$VERSION_CODENAME")" | sort -u >sources.list
        "${apt[@]}" update
        "${apt[@]}" source --download-only libzstd
        tar -xf libzstd_*.orig.tar.xz --strip-components=1
        "$2" -c -fPIC -DZSTD_NO_INLINE lib/{common,compress,decompress}/*.c
        "$3" rcs "$1/lib/libzstd.a" ./*.o
    ) >&2
    rm -rf "$work"
}

# Each runs the suites that its platform could break. All run `golden` and `exchange`.
try_clang14() {
    need clang-14
    # It also stands in for a compiler that has none of the extensions that yore uses.
    configure_toolchain clang14 --native-file -Dcli=disabled -Dcpp_args=-DYORE_STANDARD_CPP
    try golden exchange world
}

try_libcxx() {
    need clang-19 libc++-19-dev libc++abi-19-dev
    use_headers_only "$env"
    configure_toolchain libcxx --native-file -Dcli=disabled
    try golden exchange types world save content harness linking
}

try_newest() {
    # fmt comes with spdlog. Asked for by name, its latest release can hold spdlog back by years.
    need_conda "$env" gxx libboost-devel catch2 'spdlog>=1.17' zstd xxhash nlohmann_json cli11 cpp-httplib
    describe "$env/lib" cpp-httplib "Cflags: -I$env/include"  # It comes as a header, with nothing for pkg-config.
    configure_toolchain newest --native-file -Dtests=enabled -Dcli=enabled
    compile lib/cli/yore tests/cli/cli-test
    try golden exchange types harness boost
    check cli
}

try_mingw() {
    need g++-mingw-w64-x86-64-posix lld-19 llvm-19 wine wine64
    need_conda "$env" --platform win-64 --no-deps zstd
    use_headers_only "$env"
    ln -sf /usr/include/{boost,catch2,fmt,nlohmann,spdlog,xxhash.h} "$env/Library/include"
    local runtime
    for runtime in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do
        ln -sf "$(x86_64-w64-mingw32-g++-posix "-print-file-name=$runtime.dll")" "$env/Library/bin"
    done
    configure_toolchain mingw --cross-file -Dcli=disabled -Ddefault_library=shared
    exe=.exe try golden exchange types save harness faults linking
}

try_aarch64() {
    need g++-aarch64-linux-gnu qemu-user
    use_headers_only "$env"
    link_headers "$env"
    build_zstd "$env" aarch64-linux-gnu-gcc aarch64-linux-gnu-ar
    configure_toolchain aarch64 --cross-file -Dcli=disabled -Ddefault_library=static
    try golden exchange types storage
}

try_emscripten() {
    need_conda "$env" emscripten=4
    # The environment's own include/ and lib/ are for this machine.
    local target=$env/target
    use_headers_only "$target"
    link_headers "$target"
    build_zstd "$target" "$env/bin/emcc" "$env/bin/emar"
    configure_toolchain emscripten --cross-file -Dcli=disabled -Ddefault_library=static
    exe=.js try golden exchange types storage save
    try_starter_in_browser
}

try_starter_in_browser() {
    need python3 chromium
    local starter=$root/build/starter
    rm -rf "$starter"
    meson setup "$starter" "$root/docs/starter" --cross-file "$env/folders.ini" --cross-file "$here/emscripten.ini" \
        -Dbuildtype=plain -Dwerror=true "-Dpkg_config_path=$build/meson-uninstalled" >"$starter.log" 2>&1 ||
        { cat "$starter.log" >&2; return 1; }
    build=$starter compile
    PYTHONPATH=$root/tests/inspector python3 -B "$here/starter_test.py" "$starter"
}

# exchange NAME TAG FOLDER: runs one hidden test of that build's exchange suite.
exchange() {
    local report program=("$root/build/$1/tests/exchange-test")
    case $1 in
    mingw) program=("$here/wine" "${program[0]}.exe") ;;
    aarch64) program=(qemu-aarch64 -L /usr/aarch64-linux-gnu "${program[0]}") ;;
    emscripten) program=("$root/build/env/emscripten/bin/node" "${program[0]}.js") ;;
    esac
    # Catch2 2 also exits 0 when no test has the tag.
    if ! report=$(YORE_EXCHANGE=$3 "${program[@]}" "$2") || [[ $report != *'All tests passed'* ]]; then
        echo "$report"
        return 1
    fi
    echo ok
}

# A reader requires the bytes that it would write itself, so builds that agree with one build agree with each other.
exchange_with_release() {
    local name saves=$root/build/exchange
    rm -rf "$saves"
    mkdir -p "$saves/release"
    echo -n "release writes: "
    exchange release '[write]' "$saves/release"
    for name; do
        mkdir "$saves/$name"
        echo -n "$name reads release's: "
        exchange "$name" '[read]' "$saves/release"
        echo -n "$name writes: "
        exchange "$name" '[write]' "$saves/$name"
        echo -n "release reads $name's: "
        exchange release '[read]' "$saves/$name"
    done
}

try_toolchains() {
    local all=(clang14 libcxx newest mingw aarch64 emscripten) name started
    (($#)) || set -- "${all[@]}"
    for name; do
        [[ " ${all[*]} " == *" $name "* ]] || { echo "dev: the toolchains are ${all[*]}, not $name" >&2; return 1; }
    done

    configure_everything
    try exchange
    for name; do
        env=$root/build/env/$name
        started=$SECONDS
        mkdir -p "$env"
        "try_$name"
        echo "$name took $((SECONDS - started)) s"
    done

    exchange_with_release "$@"
}
