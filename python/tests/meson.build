foreach name : ['dungeon', 'game']
  executable(
    'cpp-' + name,
    'cpp_' + name + '.cpp',
    dependencies: yore_dep,
    override_options: ['optimization=0'],
    build_by_default: false,
  )
endforeach
