boost_dep = dependency('boost', version: '>=1.74', include_type: 'system')
json_dep = dependency('nlohmann_json', include_type: 'system')
spdlog_dep = dependency('spdlog', include_type: 'system')
fmt_dep = dependency('fmt', include_type: 'system')
threads_dep = dependency('threads')
private_deps = [
  fmt_dep,
  json_dep,
  spdlog_dep,
  dependency('libzstd', include_type: 'system'),
  dependency('libxxhash', include_type: 'system'),
]

public_headers = include_directories('include')
private_headers = include_directories('src')

# Each layer's folder sets `sources`. The order is that of docs/architecture.md.
layers = []
foreach layer : ['types', 'storage', 'world', 'conflict', 'systems', 'save', 'content', 'timeline', 'harness']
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
    cpp_args: cpp.get_supported_arguments('-fno-semantic-interposition'),
  )
endforeach

yore_lib = library(
  'yore',
  link_whole: layers,
  dependencies: [threads_dep, private_deps],
  version: meson.project_version(),
  install: true,
)
yore_dep = declare_dependency(
  link_with: yore_lib,
  include_directories: public_headers,
  dependencies: [boost_dep, threads_dep],
)
meson.override_dependency('yore', yore_dep)

install_subdir('include/yore', install_dir: get_option('includedir'))
import('pkgconfig').generate(yore_lib, description: 'Entities with history, for turn-based games')

subdir('cli')
