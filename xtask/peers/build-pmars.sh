#!/bin/sh
# Builds ./pmars, headless, from Debian's source package. The system's own lists are left alone.
set -eu
mkdir -p lists/partial
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' | sort -u > sources.list
set -- -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD"
apt-get "$@" update
apt-get "$@" source pmars
cd pmars-*/src
cc -O3 -w -fcommon -DEXT94 -DPERMUTATE -DSERVER -o ../../pmars \
    pmars.c asm.c eval.c disasm.c cdb.c sim.c pos.c clparse.c global.c token.c str_eng.c
