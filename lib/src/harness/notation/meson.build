sources += files(
  'notation.cpp',
  'phrase.cpp',
  'read_ascii.cpp',
  'read_json.cpp',
  'rule_words.cpp',
  'write_json.cpp',
)
