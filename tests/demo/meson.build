if not is_variable('yore_demo')
  subdir_done()
endif

sources = files(
  'features_test.cpp',
  'game_test.cpp',
  'playtest_test.cpp',
  'program_test.cpp',
)
program = executable(
  'demo-test',
  sources,
  include_directories: test_headers,
  cpp_args: '-DYORE_DEMO="@0@"'.format(yore_demo.full_path()),
  link_with: test_main,
  dependencies: [test_deps, caves_dep],
  override_options: ['optimization=0'],
)
test('demo', program, depends: yore_demo, env: test_env, timeout: 900)
test('demo', program, depends: yore_demo, kwargs: outside_data)
