# Their symbols are left visible, which lets the loader join those of one name.
plugins = []
foreach number : ['1', '2', '3']
  plugins += shared_module(
    'plugin-' + number,
    'plugin.cpp',
    cpp_args: '-DPLUGIN=' + number,
    dependencies: yore_dep,
    override_options: ['optimization=0'],
  )
endforeach
test(
  'plugins',
  executable('plugin-host', 'host.cpp', dependencies: [yore_dep, dl_dep], override_options: ['optimization=0']),
  args: plugins,
)
