sources += files(
  'grid_reader.cpp',
  'head_reader.cpp',
  'inferred_type.cpp',
  'json.cpp',
  'leaf_reader.cpp',
  'outline.cpp',
  'plain_alternative.cpp',
  'save_reader.cpp',
  'save_writer.cpp',
  'value_reader.cpp',
  'value_writer.cpp',
  'variables.cpp',
)
