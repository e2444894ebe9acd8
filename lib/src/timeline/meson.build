sources = files(
  'autosaver.cpp',
  'timeline.cpp',
)
