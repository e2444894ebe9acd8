entt_dep = dependency('entt', version: '>=3.16', required: wanted['bench'], include_type: 'system')
if not entt_dep.found()
  subdir_done()
endif

executable(
  'yore-bench',
  files(
    'main.cpp',
    'read_bench.cpp',
    'save_bench.cpp',
    'timeline_bench.cpp',
    'write_bench.cpp',
    'resolve_bench.cpp',
    'systems_bench.cpp',
  ),
  include_directories: include_directories('..'),
  dependencies: [yore_dep, entt_dep, fmt_dep, dependency('boost', modules: 'serialization', include_type: 'system')],
  cpp_args: '-DNDEBUG',  # Or EnTT would run its assertions.
  override_options: ['unity=off'],
)
