sources += files(
  'migration.cpp',
  'saves.cpp',
  'timeline.cpp',
  'timeline_object.cpp',
)
