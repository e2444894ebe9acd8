entt_dep = dependency('entt', version: '>=3.16', required: wanted['bench'], include_type: 'system')
if not entt_dep.found()
  subdir_done()
endif

executable(
  'yore-bench',
  files(
    'main.cpp',
    'resolve_bench.cpp',
    'systems_bench.cpp',
  ),
  include_directories: include_directories('..'),
  dependencies: [yore_dep, entt_dep, fmt_dep],
  override_options: ['unity=off'],
)
