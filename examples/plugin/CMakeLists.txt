cmake_minimum_required(VERSION 3.25)
project(Kilns LANGUAGES CXX)

find_package(Sluice REQUIRED)
add_library(kilns MODULE kilns.cpp)
target_link_libraries(kilns PRIVATE Sluice::sluice)
