sources = files(
  'body.cpp',
  'error.cpp',
  'mix.cpp',
)
subdir('json')
subdir('memory')
subdir('reflection')
subdir('system')
subdir('text')
