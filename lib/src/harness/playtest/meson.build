sources += files(
  'blame.cpp',
  'member_order.cpp',
  'playtest.cpp',
  'repeats.cpp',
  'runner.cpp',
  'shorten.cpp',
)
