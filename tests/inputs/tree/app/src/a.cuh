#pragma once

int *make_value(int first);
int take_value(int *value);
void add_offset(int *value);
