executable(
  'cpp-game',
  'cpp_game.cpp',
  dependencies: yore_dep,
  override_options: ['optimization=0'],
  build_by_default: false,
)
