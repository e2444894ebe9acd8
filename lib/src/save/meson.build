sources = files(
  'save.cpp',
)
subdir('container')
subdir('files')
subdir('json')
subdir('loading')
subdir('older_formats')
subdir('payload')
