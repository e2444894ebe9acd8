inspector_page = custom_target(
  'inspector-page',
  input: files(
    'page.html',
    'changes.js',
    'details.css',
    'details.js',
    'dom.js',
    'entities.js',
    'grids.js',
    'layout.css',
    'looks.js',
    'main.js',
    'map.js',
    'paint.js',
    'panels.css',
    'plot.js',
    'roles.js',
    'save.js',
    'scene.js',
    'space.js',
    'theme.css',
    'timeline.js',
    'values.js',
  ),
  output: 'view_files.cpp',
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', '@INPUT@'],
)

# Apart from the command, so that it is optimised: it visits every change of a save.
inspector_lib = static_library(
  'inspector',
  files('export/packed_log.cpp', 'export/page.cpp'),
  inspector_page,
  include_directories: cli_headers,
  dependencies: [yore_dep, fmt_dep],
)
