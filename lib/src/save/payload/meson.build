sources += files(
  'batch_reader.cpp',
  'batch_writer.cpp',
  'first_values.cpp',
  'large_values.cpp',
  'owners.cpp',
  'payload_reader.cpp',
  'payload_writer.cpp',
  'planes.cpp',
  'saved_links.cpp',
)
