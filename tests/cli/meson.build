if not is_variable('yore_cli') or host_machine.system() == 'windows'
  subdir_done()
endif

program = executable(
  'cli-test',
  files(
    'resolve_test.cpp',
    'saves_test.cpp',
    'usage_test.cpp',
    'verify_test.cpp',
  ),
  include_directories: test_headers,
  cpp_args: '-DYORE_COMMAND="@0@"'.format(yore_cli.full_path()),
  link_with: test_main,
  dependencies: test_deps,
  override_options: ['optimization=0'],
)
test('cli', program, depends: yore_cli, env: test_env, timeout: 900)
test('cli', program, depends: yore_cli, kwargs: outside_data)
