cli11_dep = dependency('CLI11', version: '>=2.1', required: wanted['cli'], include_type: 'system')
# Its CMake package goes by the second name.
httplib_dep = dependency('cpp-httplib', 'httplib', version: '>=0.11', required: wanted['cli'], include_type: 'system')
if not cli11_dep.found() or not httplib_dep.found()
  subdir_done()
endif

# The command is built as any tool would be: of the library, it sees only the public headers.
cli_headers = include_directories('.')

subdir('inspector')

# Apart from the command, so that they are optimised.
reports_lib = static_library(
  'reports',
  files(
    'io/console.cpp',
    'io/save_files.cpp',
    'reports/damage.cpp',
    'reports/divergence.cpp',
    'reports/first_divergence.cpp',
    'reports/history.cpp',
    'reports/info.cpp',
    'reports/show.cpp',
    'reports/wording.cpp',
    'schema/cpp_types.cpp',
    'schema/inferred_schema.cpp',
  ),
  include_directories: cli_headers,
  dependencies: [yore_dep, fmt_dep],
)

yore_cli = executable(
  'yore',
  files(
    'commands/read_commands.cpp',
    'commands/resolve.cpp',
    'commands/verify.cpp',
    'commands/view.cpp',
    'commands/write_commands.cpp',
    'main.cpp',
  ),
  include_directories: cli_headers,
  link_with: [inspector_lib, server_lib, reports_lib],
  cpp_args: '-DYORE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [yore_dep, cli11_dep, fmt_dep],
  # The work is done in the libraries, and CLI11 is slow to optimise.
  override_options: ['optimization=0'],
  install_rpath: get_option('prefix') / get_option('libdir'),
  install: true,
)
meson.override_find_program('yore', yore_cli)
