"""A small platformer that knows nothing of Tilestep. The arrows walk, Space jumps and X dashes. It has one fault."""
import json
import pathlib

import pygame

LEVEL = json.loads(pathlib.Path(__file__).with_name("level.json").read_text())
TILE = LEVEL["tile_size"]
WALLS = [pygame.Rect(col * TILE, row * TILE, TILE, TILE)
         for row, ids in enumerate(LEVEL["grid"]) for col, tile in enumerate(ids) if tile]


class Player(pygame.sprite.Sprite):
    def __init__(self) -> None:
        super().__init__()
        self.hitbox: pygame.rect.Rect = pygame.Rect(LEVEL["entities"][0]["box"])
        self.rect: pygame.rect.Rect = self.hitbox.inflate(6, 0)
        self.fall_speed = 0.0
        self.facing = 1
        self.on_ground = False

    def move(self, dx: int, dy: int) -> bool:
        """Goes a pixel at a time along one axis, and returns whether a wall stopped it."""
        step = ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
        for _ in range(abs(dx + dy)):
            if self.hitbox.move(step).collidelist(WALLS) >= 0:
                return True
            self.hitbox.move_ip(step)
        return False

    def dash(self) -> None:
        # The fault: it looks only at where the dash ends. self.move(40 * self.facing, 0) would be right.
        target = self.hitbox.move(40 * self.facing, 0)
        if target.collidelist(WALLS) < 0 and 0 < target.x < len(LEVEL["grid"][0]) * TILE:
            self.hitbox = target

    def update(self) -> None:
        keys = pygame.key.get_pressed()
        walk = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        self.facing = walk or self.facing
        self.move(2 * walk, 0)
        self.fall_speed = -6 if self.on_ground and keys[pygame.K_SPACE] else min(self.fall_speed + 0.3, 7)
        if self.move(0, round(self.fall_speed)):
            self.fall_speed = 0
        self.on_ground = self.hitbox.move(0, 1).collidelist(WALLS) >= 0
        if self.hitbox.top > len(LEVEL["grid"]) * TILE:
            self.hitbox.topleft = LEVEL["entities"][0]["box"][:2]
        self.rect.center = self.hitbox.center


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((len(LEVEL["grid"][0]) * TILE, len(LEVEL["grid"]) * TILE), pygame.SCALED)
    clock, player = pygame.time.Clock(), Player()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key == pygame.K_x:
                player.dash()
        player.update()
        screen.fill("skyblue")
        for wall in WALLS:
            screen.fill("saddlebrown", wall)
        pygame.draw.ellipse(screen, "crimson", player.rect)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
