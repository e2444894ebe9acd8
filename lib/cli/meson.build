cli11_dep = dependency('CLI11', version: '>=2.1', required: wanted['cli'], include_type: 'system')
if not cli11_dep.found()
  subdir_done()
endif

subdir('inspector')

# Apart from the command, so that they are optimised.
reports_lib = static_library(
  'reports',
  files(
    'console.cpp',
    'cpp_types.cpp',
    'history.cpp',
    'inferred_schema.cpp',
    'info.cpp',
    'parting.cpp',
    'save_files.cpp',
    'show.cpp',
    'soundness.cpp',
    'wording.cpp',
  ),
  include_directories: private_headers,
  dependencies: [yore_dep, fmt_dep, json_dep],
)

yore_cli = executable(
  'yore',
  files(
    'main.cpp',
    'read_commands.cpp',
    'resolve.cpp',
    'verify.cpp',
    'write_commands.cpp',
  ),
  include_directories: private_headers,
  link_with: [inspector_lib, reports_lib],
  cpp_args: '-DYORE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [yore_dep, cli11_dep, fmt_dep, json_dep],
  # The work is done in the libraries, and CLI11 is slow to optimise.
  override_options: ['optimization=0'],
  install_rpath: get_option('prefix') / get_option('libdir'),
  install: true,
)
meson.override_find_program('yore', yore_cli)
