// The fragment stage of anything drawn into a shadow map.

void main() {
}
