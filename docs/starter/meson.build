project('coins', 'cpp', default_options: ['cpp_std=c++20'])

executable('coins', 'game.cpp', dependencies: dependency('yore'))
