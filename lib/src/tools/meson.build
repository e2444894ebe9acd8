sources = files(
  'any_link.cpp',
  'any_query.cpp',
  'any_type.cpp',
  'any_var.cpp',
  'changes.cpp',
  'facts.cpp',
  'io.cpp',
  'make_value.cpp',
  'save_file.cpp',
  'save_follower.cpp',
  'transaction.cpp',
  'values.cpp',
)
