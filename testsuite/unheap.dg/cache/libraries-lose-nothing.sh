ulimit -t 60
plain_gcc -O1 "$here/support/host.c" -o host
# With descriptors, the loader puts a library's thread-local storage beside the stack while there is room.
for dialect in gnu2 gnu; do
    unheap_gcc -O2 -fPIC -shared -mtls-dialect=$dialect "$here/support/library.c" -o library0.so
    for way in after before during reopen fork gaps namespace exit last-round; do
        ./host $way
    done
done

for i in {1..59}; do
    cp library0.so "library$i.so"
done
./host dozens

# A library whose cache started before main cannot tell exit from dlclose, and other threads are still in it.
echo 'void work(void); __attribute__((constructor)) static void start(void) { work(); }' >early.c
unheap_gcc -O2 -fPIC -shared "$here/support/library.c" early.c -o library0.so
for _ in {1..20}; do
    LD_PRELOAD=./library0.so ./host exit
done
