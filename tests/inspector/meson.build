if not is_variable('yore_cli') or host_machine.system() == 'windows'
  subdir_done()
endif

inspector_saves = executable(
  'inspector-saves',
  files('saves/crowd.cpp', 'saves/games.cpp', 'saves/main.cpp', 'saves/small.cpp'),
  dependencies: yore_dep,
  override_options: ['optimization=0'],
)
foreach name, browser : {'inspector': 'chromium', 'inspector-firefox': 'firefox', 'inspector-server': 'none'}
  test(name, find_program('python3'), args: ['-B', files('run.py'), browser, yore_cli, inspector_saves], timeout: 900)
endforeach
