sources += files(
  'pool.cpp',
)
