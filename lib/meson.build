boost_dep = dependency('boost', version: '>=1.74', include_type: 'system')
# In a browser, threads need a page that is served with special headers. yore works without them.
threads_dep = host_machine.system() == 'emscripten' ? declare_dependency() : dependency('threads')

# Where the system lacks one of these, its wrap is built instead, and folded into yore's library.
json_dep = dependency('nlohmann_json', include_type: 'system')
xxhash_dep = dependency('libxxhash', include_type: 'system', default_options: ['werror=false'])
xxhash_dep = xxhash_dep.partial_dependency(compile_args: true, includes: true)  # It is inlined.
compiled_deps = {}
folded_deps = []
foreach name, package : {'fmt': 'fmt', 'spdlog': 'spdlog', 'zstd': 'libzstd'}
  dep = dependency(package, include_type: 'system', default_options: ['default_library=static', 'werror=false'])
  compiled_deps += {name: dep}
  if dep.type_name() == 'internal' and not meson.is_subproject()
    folded_deps += dep.as_link_whole()
  endif
endforeach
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
    cpp_args: inlining_args,
  )
endforeach

# Until 1.0, each minor version may break what was compiled against the last.
version_parts = meson.project_version().split('.')
abi_version = version_parts[0] + '.' + version_parts[1]

yore_lib = library(
  'yore',
  link_whole: layers,
  dependencies: [threads_dep, folded_deps, private_deps],
  # Calls between layers then skip the table of imports.
  link_args: cpp.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  version: meson.project_version(),
  soversion: abi_version,
  install: true,
)
yore_dep = declare_dependency(
  link_with: yore_lib,
  include_directories: public_headers,
  compile_args: exception_args,
  link_args: exception_args,
  dependencies: [boost_dep, threads_dep],
)
meson.override_dependency('yore', yore_dep)

install_subdir('include/yore', install_dir: get_option('includedir'))
subdir('package')
subdir('cli')
