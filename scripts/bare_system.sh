# shellcheck shell=bash
# For the scripts that try Phalanx on a bare system without a container engine, in debootstrap
# chroots. They run as root, and source it from the checkout's root.

root='' user=0:0 home=/root workdir=/ variables=() wrappers=()

# run_isolated SCRIPT ARGUMENT... runs the script again, with a CHECK_FOLDER of its own. The mounts
# live in a namespace, so they are gone before the folder is removed.
run_isolated() {
  [[ -z ${CHECK_FOLDER:-} ]] || return 0
  ./dev install debootstrap iproute2 jq git openssl procps
  CHECK_FOLDER=$(mktemp -d /var/tmp/phalanx-check.XXXXXX)
  trap 'rm -rf --one-file-system "$CHECK_FOLDER"' EXIT
  CHECK_FOLDER=$CHECK_FOLDER unshare --mount "$@"
  echo "check: passed"
  exit
}

# bootstrap debian12|debian13|ubuntu24 makes the system that new_root copies.
bootstrap() {
  local bare=$CHECK_FOLDER/bare ubuntu=archive.ubuntu.com/ubuntu
  case $1 in
    debian12) debootstrap --variant=minbase bookworm "$bare" ;;
    debian13) debootstrap --variant=minbase trixie "$bare" ;;
    ubuntu24)
      # Debian 12 lacks Ubuntu's keys, so HTTPS vouches for the base, which brings them. All of
      # Ubuntu's releases share the script of gutsy.
      debootstrap --variant=minbase noble "$bare" https://$ubuntu gutsy
      printf "deb http://$ubuntu %s main universe\n" noble noble-updates >"$bare/etc/apt/sources.list"
      ;;
  esac >/dev/null
  # As in Debian's own image, installing a package neither starts a service nor waits for the disk.
  echo force-unsafe-io >"$bare/etc/dpkg/dpkg.cfg.d/unsafe-io"
  install -m 755 <(printf '#!/bin/sh\nexit 101\n') "$bare/usr/sbin/policy-rc.d"
}

# A bare system with only what a container engine would add: devices, /proc and name resolution.
new_root() {
  root=$CHECK_FOLDER/$1 user=0:0 workdir=/ variables=()
  cp -a "$CHECK_FOLDER/bare" "$root"
  mount --bind "$root" "$root"
  mount --rbind /dev "$root/dev"
  mount --rbind /proc "$root/proc"
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  # The host's own authorities, for a network that reaches npm's registry through a mirror.
  mkdir -p "$root/usr/local/share"
  cp -r /usr/local/share/ca-certificates "$root/usr/local/share/" 2>/dev/null || true
  if [[ -x $root/usr/sbin/update-ca-certificates ]]; then inside update-ca-certificates; fi
}

# LANG is part of the compiler cache's keys.
inside() {
  "${wrappers[@]}" chroot --userspec="$user" "$root" env -i -C "$workdir" HOME="$home" \
    PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin ${LANG:+"LANG=$LANG"} \
    NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt "${variables[@]}" "$@"
}

# Saves compiling again what the host's cache holds, or the one that CCACHE_DIR names.
lend_compiler_cache() {
  local cache
  cache=$(ccache --get-config cache_dir 2>/dev/null) && [[ -d $cache ]] || return 0
  mkdir -p "$root$home/.cache"
  # Another build may be changing it meanwhile.
  cp -a "$cache" "$root$home/.cache/ccache" || true
}

# copy_checkout PATH FOLDER
copy_checkout() {
  mkdir -p "$2"
  git ls-files -z --cached --others --exclude-standard -- "$1" | tar -c --null -T - | tar -x -C "$2"
}
