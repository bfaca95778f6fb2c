import { expect, test } from 'vitest';
import { hasPermissions, hasRoles, rolesOf } from '@shared/core/guards';
import { isAdmin } from '@shared/system/profile';

test('any-of needs one of the list and all-of needs each', () => {
  for (const has of [hasPermissions, hasRoles]) {
    expect(has(['a'], { anyOf: ['a', 'b'] })).toBe(true);
    expect(has(['c'], { anyOf: ['a', 'b'] })).toBe(false);
    expect(has(['a'], { allOf: ['a', 'b'] })).toBe(false);
    expect(has(['b', 'a'], { allOf: ['a', 'b'] })).toBe(true);
  }
});

test('the role admin and the permission *:*:* pass every guard of their kind', () => {
  expect(hasRoles(['admin'], { allOf: ['a', 'b'] })).toBe(true);
  expect(hasPermissions(['*:*:*'], { allOf: ['a', 'b'] })).toBe(true);
  expect(hasPermissions(['admin'], { anyOf: ['a'] })).toBe(false);
});

test('a guard with an empty or missing list throws, even for the administrator', () => {
  for (const needed of [{ anyOf: [] }, { allOf: [] }, {} as never]) {
    expect(() => hasRoles(['admin'], needed)).toThrow('at least one');
    expect(() => hasPermissions(['*:*:*'], needed)).toThrow('at least one');
  }
});

test('a user without roles has ROLE_DEFAULT', () => {
  expect([rolesOf([]), rolesOf(null), rolesOf(['a'])]).toEqual([['ROLE_DEFAULT'], ['ROLE_DEFAULT'], ['a']]);
  expect(hasRoles([], { anyOf: ['ROLE_DEFAULT'] })).toBe(true);
});

test('a role whose name says administrator is a hint and passes no guard', () => {
  expect(isAdmin([{ roleName: '操作工' }, { roleName: '刀具管理员' }])).toBe(true);
  expect(isAdmin([{ roleName: '操作工' }])).toBe(false);
  expect(hasRoles(['刀具管理员'], { anyOf: ['admin'] })).toBe(false);
});
