boost_dep = dependency('boost', version: '>=1.74', include_type: 'system')
# In a browser, threads need a page that is served with special headers. yore works without them.
threads_dep = host_machine.system() == 'emscripten' ? declare_dependency() : dependency('threads')

# Where the system lacks one of these, its wrap is built instead, and folded into yore's library.
wrap_options = ['default_library=static', 'werror=false']
json_dep = dependency('nlohmann_json', include_type: 'system')
xxhash_package = dependency(
  'libxxhash',
  version: '>=0.8',  # XXH3's results were not fixed before.
  include_type: 'system',
  default_options: wrap_options,
)
xxhash_dep = xxhash_package.partial_dependency(compile_args: true, includes: true)  # It is inlined.

# spdlog's wrap needs fmt 11, so beside an older fmt, that comes from its wrap too.
spdlog_is_wrapped = (
  get_option('wrap_mode') == 'forcefallback'
  or 'spdlog' in get_option('force_fallback_for')
  or not dependency('spdlog', include_type: 'system', required: false, allow_fallback: false).found()
)
compiled_packages = {'fmt': 'fmt', 'spdlog': 'spdlog', 'zstd': 'libzstd'}
compiled_deps = {}
folded_deps = []
foreach name, package : compiled_packages
  dep = dependency(
    package,
    version: name == 'fmt' and spdlog_is_wrapped ? '>=11' : [],
    include_type: 'system',
    default_options: wrap_options,
  )
  compiled_deps += {name: dep}
  if dep.type_name() == 'internal' and not meson.is_subproject()
    folded_deps += dep.as_link_whole()
  endif
endforeach
if folded_deps.length() > 0 or (xxhash_package.type_name() == 'internal' and not meson.is_subproject())
  # A project cannot turn off what its subprojects install.
  warning('Install with `meson install --skip-subprojects`, or the wraps\' headers will hide the system\'s.')
endif
fmt_dep = compiled_deps['fmt']
spdlog_dep = compiled_deps['spdlog']
# Where the C library lacks dlopen, it is in a library of its own.
dl_dep = dependency('dl', required: false)
private_deps = [dl_dep, fmt_dep, json_dep, spdlog_dep, compiled_deps['zstd'], xxhash_dep]

public_headers = include_directories('include')
private_headers = include_directories('src')

# Lets a layer inline its own functions. Only ELF has the interposition that would forbid it.
inlining_args = []
if host_machine.system() not in ['windows', 'emscripten']
  inlining_args = cpp.get_supported_arguments('-fno-semantic-interposition')
endif

# A shared yore exports only what has YORE_API. A static one leaves that to the program that it becomes part of.
only_static = get_option('default_library') == 'static'
linkage_args = only_static ? ['-DYORE_STATIC'] : []
layer_args = only_static ? linkage_args : ['-DYORE_BUILDING']

# Each layer's folder sets `sources`. The order is that of docs/architecture.md.
layers = []
foreach layer : ['types', 'storage', 'world', 'conflict', 'systems', 'save', 'content', 'timeline', 'harness', 'tools']
  subdir('src' / layer)
  if sources.length() == 0
    continue
  endif
  layers += static_library(
    layer,
    sources,
    include_directories: [public_headers, private_headers],
    dependencies: [boost_dep, threads_dep, private_deps],
    pic: true,
    cpp_args: [inlining_args, layer_args],
    gnu_symbol_visibility: only_static ? '' : 'inlineshidden',
  )
endforeach

# Until 1.0, each minor version may break what was compiled against the last.
version_parts = meson.project_version().split('.')
abi_version = version_parts[0] + '.' + version_parts[1]

# Calls between layers skip the table of imports.
library_link_args = cpp.get_supported_link_arguments('-Wl,-Bsymbolic-functions')
export_list = meson.current_source_dir() / 'exports.map'
has_export_list = (
  not only_static
  and host_machine.system() != 'windows'
  and cpp.has_link_argument('-Wl,--version-script=' + export_list)
)
if has_export_list
  library_link_args += '-Wl,--version-script=' + export_list
endif

yore_lib = library(
  'yore',
  link_whole: layers,
  dependencies: [threads_dep, folded_deps, private_deps],
  link_args: library_link_args,
  link_depends: export_list,
  version: meson.project_version(),
  soversion: abi_version,
  install: true,
)
yore_dep = declare_dependency(
  link_with: yore_lib,
  include_directories: public_headers,
  compile_args: [exception_args, linkage_args],
  link_args: exception_args,
  dependencies: [boost_dep, threads_dep],
)
meson.override_dependency('yore', yore_dep)

install_subdir('include/yore', install_dir: get_option('includedir'))
subdir('package')
subdir('cli')
