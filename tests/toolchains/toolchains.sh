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

# Debian's binaries of fmt and spdlog suit only libstdc++ on Linux. These package files give their headers alone.
use_headers_only() {
    local name
    local -A flags=([fmt]=-DFMT_HEADER_ONLY [spdlog]='-DFMT_HEADER_ONLY -DSPDLOG_FMT_EXTERNAL')
    mkdir -p "$env/pkgconfig"
    for name in fmt spdlog nlohmann_json libxxhash catch2; do
        printf 'Name: %s\nDescription: headers\nVersion: %s\nCflags: %s\n' \
            "$name" "$(pkg-config --modversion "$name")" "${flags[$name]-}" >"$env/pkgconfig/$name.pc"
    done
}

try_libcxx() {
    need clang-19 libc++-19-dev libc++abi-19-dev
    use_headers_only
    configure_toolchain libcxx --native-file
    try "${suites[@]}"
}

try_newest() {
    # fmt comes with spdlog. Asked for by name, its latest release can hold spdlog back by years.
    need_conda "$env" gxx libboost-devel catch2 'spdlog>=1.17' zstd xxhash nlohmann_json cli11
    configure_toolchain newest --native-file -Dtests=enabled -Dcli=enabled
    try "${suites[@]}" boost
    compile lib/cli/yore tests/cli/cli-test
    check cli
}

try_mingw() {
    need g++-mingw-w64-x86-64-posix lld-19 llvm-19 wine wine64
    need_conda "$env" --platform win-64 --no-deps zstd
    use_headers_only
    ln -sf /usr/include/{boost,catch2,fmt,nlohmann,spdlog,xxhash.h} "$env/Library/include"
    local runtime
    for runtime in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do
        ln -sf "$(x86_64-w64-mingw32-g++-posix "-print-file-name=$runtime.dll")" "$env/Library/bin"
    done
    configure_toolchain mingw --cross-file -Dcli=disabled -Ddefault_library=static
    exe=.exe try "${suites[@]}"
}

# exchange NAME TAG FOLDER: runs one hidden test of that build's exchange suite.
exchange() {
    local report program=("$root/build/$1/tests/exchange-test")
    [[ $1 != mingw ]] || program=("$here/wine" "${program[0]}.exe")
    # Catch2 2 also exits 0 when no test has the tag.
    if ! report=$(YORE_EXCHANGE=$3 "${program[@]}" "$2") || [[ $report != *'All tests passed'* ]]; then
        echo "$report"
        return 1
    fi
    echo ok
}

try_toolchains() {
    local all=(libcxx newest mingw) name writer saves=$root/build/exchange
    (($#)) || set -- "${all[@]}"
    for name; do
        [[ " ${all[*]} " == *" $name "* ]] || { echo "dev: the toolchains are ${all[*]}, not $name" >&2; return 1; }
    done

    configure_everything
    try exchange
    for name; do
        env=$root/build/env/$name
        "try_$name"
    done

    rm -rf "$saves"
    for writer in release "$@"; do
        mkdir -p "$saves/$writer"
        echo -n "$writer writes: "
        exchange "$writer" '[write]' "$saves/$writer"
        for name in release "$@"; do
            echo -n "  $name reads: "
            exchange "$name" '[read]' "$saves/$writer"
        done
    done
}
