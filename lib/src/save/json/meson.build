sources += files(
  'grid_reader.cpp',
  'head_reader.cpp',
  'json.cpp',
  'leaf_reader.cpp',
  'save_reader.cpp',
  'save_writer.cpp',
  'value_reader.cpp',
  'value_writer.cpp',
  'variables.cpp',
)
