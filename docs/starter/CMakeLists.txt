cmake_minimum_required(VERSION 3.16)
project(coins CXX)

find_package(yore 0.3 REQUIRED)
add_executable(coins game.cpp)
target_link_libraries(coins PRIVATE yore::yore)
