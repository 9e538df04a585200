cmake_minimum_required(VERSION 3.25)
project(TollRoad LANGUAGES CXX)

find_package(Sluice REQUIRED)
add_executable(toll_road toll_road.cpp)
target_link_libraries(toll_road PRIVATE Sluice::sluice)
