if not is_variable('yore_cli') or host_machine.system() == 'windows'
  subdir_done()
endif

inspector_saves = executable(
  'inspector-saves',
  'saves.cpp',
  dependencies: yore_dep,
  override_options: ['optimization=0'],
)
test(
  'inspector',
  find_program('python3'),
  args: ['-B', files('page_test.py'), yore_cli, inspector_saves],
  timeout: 300,
)
