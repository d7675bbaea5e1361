import { KitElement } from '../../core/elements/element.js';
import { SceneElement } from '../../scene/scene-element.js';
import { navigationOf, useNavigation } from './part.js';

/** Tells the navigation system when it comes, changes or goes. */
export abstract class NavElement extends KitElement {
  protected override refusesChild(child: KitElement): boolean {
    return child instanceof SceneElement;
  }

  protected override onEnable(): void {
    useNavigation(this.runtime, (system) => system.notice(this, this.elementRecord.active));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    navigationOf(this.runtime)?.notice(this, false);
  }
}
