sources += files(
  'draw.cpp',
  'explain.cpp',
  'panel.cpp',
)
