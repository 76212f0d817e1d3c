#include <stdio.h>
#include <stdlib.h>
#include "protobuf-c.pb-c.h"

static unsigned long hash;

static int receive(const uint8_t *data, size_t size)
{
    Order *order = order__unpack(NULL, size, data);
    if (!order)
        return -1;
    hash = hash * 31 + order->id + order->user[0];
    for (size_t i = 0; i < order->n_items; i++)
        hash = hash * 31 + order->items[i]->sku[0] + order->items[i]->count;
    order__free_unpacked(order, NULL);
    return 0;
}

int main(void)
{
    for (int i = 0; i < 300000; i++) {
        Item items[4], *pointers[4];
        Order order = ORDER__INIT;
        order.id = i;
        order.user = i % 2 ? "ann" : "robert";
        order.n_items = 1 + i % 4;
        order.items = pointers;
        for (size_t j = 0; j < order.n_items; j++) {
            item__init(pointers[j] = &items[j]);
            items[j].sku = j % 2 ? "A-1001" : "B-77";
            items[j].count = i % 9;
        }
        size_t size = order__get_packed_size(&order);
        uint8_t *data = malloc(size);
        if (!data)
            return 1;
        order__pack(&order, data);
        int failed = receive(data, size);
        free(data);
        if (failed)
            return 1;
    }
    printf("%lx\n", hash);
}
