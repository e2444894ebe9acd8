cli11_dep = dependency('CLI11', version: '>=2.1', required: wanted['cli'], include_type: 'system')
if not cli11_dep.found()
  subdir_done()
endif

subdir('inspector')

yore_cli = executable(
  'yore',
  files(
    'console.cpp',
    'cpp_types.cpp',
    'history.cpp',
    'inferred_schema.cpp',
    'info.cpp',
    'main.cpp',
    'parting.cpp',
    'read_commands.cpp',
    'resolve.cpp',
    'save_files.cpp',
    'show.cpp',
    'soundness.cpp',
    'verify.cpp',
    'wording.cpp',
    'write_commands.cpp',
  ),
  include_directories: private_headers,
  link_with: inspector_lib,
  cpp_args: '-DYORE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [yore_dep, cli11_dep, fmt_dep, json_dep],
  # The work is done in the library, and CLI11 is slow to optimise.
  override_options: ['optimization=0'],
  install_rpath: get_option('prefix') / get_option('libdir'),
  install: true,
)
meson.override_find_program('yore', yore_cli)
