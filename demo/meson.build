# The floor is the first libtcod with symmetric shadow casting, and the first ncurses with alloc_pair.
tcod_dep = dependency('libtcod', version: '>=1.16', required: wanted['demo'], include_type: 'system')
curses_dep = dependency('ncursesw', version: '>=6.1', required: wanted['demo'], include_type: 'system')
if not (tcod_dep.found() and curses_dep.found())
  subdir_done()
endif

fs = import('fs')
configure_file(
  input: 'data/data.hpp.in',
  output: 'data.hpp',
  configuration: {
    'PREFABS': fs.read('data/prefabs.json'),
    'PREFABS_FILE': meson.current_source_dir() / 'data/prefabs.json',
    'SANCTUM': fs.read('data/sanctum.txt'),
  },
)

# All but the terminal and the command line, so that tests can play it.
caves_dep = declare_dependency(
  link_with: static_library(
    'caves',
    files(
      'rules/bot.cpp',
      'rules/combat.cpp',
      'rules/content.cpp',
      'rules/digging.cpp',
      'rules/effects.cpp',
      'rules/ground.cpp',
      'rules/hero.cpp',
      'rules/items.cpp',
      'rules/levels.cpp',
      'rules/monsters.cpp',
      'rules/rules.cpp',
      'rules/schema.cpp',
      'rules/sight.cpp',
      'screen/draw.cpp',
      'screen/map.cpp',
      'screen/panel.cpp',
      'screen/run_files.cpp',
      'screen/session.cpp',
      'screen/words.cpp',
    ),
    dependencies: [yore_dep, fmt_dep, tcod_dep],
  ),
  include_directories: '.',
  dependencies: [yore_dep, fmt_dep],
)

yore_demo = executable(
  'yore-demo',
  files(
    'autoplay.cpp',
    'main.cpp',
    'screen/terminal.cpp',
  ),
  dependencies: [caves_dep, curses_dep],
)
