entt_dep = dependency('entt', version: '>=3.16', required: wanted['bench'], include_type: 'system')
if not entt_dep.found()
  subdir_done()
endif

entt_headers = entt_dep.get_variable(pkgconfig: 'includedir', default_value: '')
if entt_headers == ''
  entt_headers = meson.global_source_root() / 'subprojects/entt-3.16.0/src'
endif

command_bench = []
command_args = []
if is_variable('yore_cli')
  command_bench = files('command_bench.cpp')
  command_args = ['-DYORE_COMMAND="@0@"'.format(yore_cli.full_path())]
endif

executable(
  'yore-bench',
  command_bench,
  files(
    'balance_bench.cpp',
    'bodies_bench.cpp',
    'clock_bench.cpp',
    'compile_bench.cpp',
    'content_bench.cpp',
    'fork_bench.cpp',
    'growth_bench.cpp',
    'levels_bench.cpp',
    'links_bench.cpp',
    'long_game_bench.cpp',
    'long_game_entt.cpp',
    'long_game_yore.cpp',
    'main.cpp',
    'memory_bench.cpp',
    'orders_bench.cpp',
    'read_bench.cpp',
    'rebalance_bench.cpp',
    'resolve_bench.cpp',
    'save_bench.cpp',
    'scan_bench.cpp',
    'search_bench.cpp',
    'spawn_bench.cpp',
    'systems_bench.cpp',
    'timeline_bench.cpp',
    'turn_bench.cpp',
    'where_bench.cpp',
    'write_bench.cpp',
  ),
  include_directories: include_directories('..'),
  dependencies: [
    yore_dep,
    entt_dep,
    fmt_dep,
    json_dep,
    dependency('boost', modules: 'serialization', include_type: 'system'),
  ],
  cpp_args: [
    command_args,
    '-DNDEBUG',  # Or EnTT would run its assertions.
    '-DYORE_SOURCE="@0@"'.format(meson.project_source_root()),
    '-DYORE_COMPILER="@0@"'.format(cpp.cmd_array()[-1]),
    '-DENTT_HEADERS="@0@"'.format(entt_headers),
  ],
  # Apart, so that what the compiler inlines for one row does not depend on the others.
  override_options: ['unity=off'],
)

# The two programs whose compiling is timed.
foreach side : ['yore', 'entt']
  executable('with-' + side, 'compile/with_@0@.cpp'.format(side), dependencies: [yore_dep, entt_dep], build_by_default: false)
endforeach
