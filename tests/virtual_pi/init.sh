#!/bin/busybox sh
# shellcheck shell=dash
# shellcheck disable=SC2154 # the kernel passes on the words of its command line that it does not know
# The initramfs. It mounts the card read-only, as a Pi does.
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev
for module in /modules/*; do insmod "$module"; done
mount -t ext4 -o ro /dev/vda /root
insmod /board.ko i2c_arm="$i2c_arm" spi="$spi"
# raspi-config's overlay file system, laid out as by the overlayroot package that it installs.
if [ "$overlayroot" = tmpfs ]; then
    chroot /root /sbin/modprobe overlay
    mkdir -p /media/root-ro /media/root-rw
    mount --move /root /media/root-ro
    mount -t tmpfs tmpfs-root /media/root-rw
    mkdir /media/root-rw/overlay /media/root-rw/work
    mount -t overlay -o lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/media/root-rw/work overlayroot /root
    : >/root/etc/fstab
    for layer in /media/*; do mkdir -p "/root$layer" && mount --move "$layer" "/root$layer"; done
fi
mount --move /dev /root/dev
exec switch_root /root /sbin/init
