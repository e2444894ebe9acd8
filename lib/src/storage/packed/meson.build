sources += files(
  'byte_patch.cpp',
  'packed.cpp',
  'round_trip.cpp',
)
