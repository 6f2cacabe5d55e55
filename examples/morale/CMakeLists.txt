# A studio's project: the daemon, the command line and the C library, with its extension in each.
cmake_minimum_required(VERSION 3.25)
project(morale LANGUAGES CXX)

if(NOT COMMAND phalanx_extend)
  find_package(phalanx REQUIRED COMPONENTS extensions)
endif()

phalanx_extend(morale SOURCES morale.cpp HEADERS morale.h FACTORIES studio::make_morale)
